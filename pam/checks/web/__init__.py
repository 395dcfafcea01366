"""Checks of web apps. The browser and every verdict are in the grader, and only this package loads their libraries."""
