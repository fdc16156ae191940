"""Results and lessons as blocks, and the formats that render them."""
