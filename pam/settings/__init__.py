"""The instructor's settings, as frozen records. Each setting's type, default and description is declared once."""

from pam.settings.records import Common, Limits, Plan, Points, Scenario, Settings, Step

__all__ = ["Common", "Limits", "Plan", "Points", "Scenario", "Settings", "Step"]
