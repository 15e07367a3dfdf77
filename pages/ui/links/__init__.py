"""Settings: how an address holds them, and the widgets that change them."""
