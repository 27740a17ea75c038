"""The ways to answer a question of equity. Each says how much work it would be."""
