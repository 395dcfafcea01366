"""One module for each platform: its variables become calls, and it writes its own set-up."""
