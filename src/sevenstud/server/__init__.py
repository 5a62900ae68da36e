"""The table service. The routes are public; these modules are not."""
