"""Typed access to the running app."""

from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp


def host(node: DOMNode) -> "TttApp":
    return cast("TttApp", node.app)
