"""The map: `widget.WarMap` to embed, and `screen.MapScreen` to fill the window."""
