"""The guest's page: a game in any browser. It knows no rules, and draws the scenes it is sent."""
