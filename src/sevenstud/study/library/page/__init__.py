"""The library as the Review page sees it. Start at `requests`."""
