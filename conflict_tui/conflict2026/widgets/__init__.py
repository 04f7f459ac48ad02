"""What the screens are drawn from: panels, cards, the newspaper and the like."""
