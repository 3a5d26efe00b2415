"""Fights, wounds and death."""
