"""Okabe and Ito's colour-blind-safe colours, and what each one means in the course."""

COLOURS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "red": "#d55e00",
    "purple": "#cc79a7",
    "sky": "#56b4e9",
    "grey": "#8a8a8a",
}

HUB = COLOURS["blue"]
SPOKE = COLOURS["orange"]
ERROR = COLOURS["red"]
GOOD = COLOURS["green"]
