"""Features for poker AI: hand strength, potential and histograms of strength."""
