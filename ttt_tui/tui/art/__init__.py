"""Pure drawing: from a description of a board to coloured characters."""
