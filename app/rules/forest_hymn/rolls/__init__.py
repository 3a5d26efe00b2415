"""The Q&A roll."""
