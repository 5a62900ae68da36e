"""The table service and its page. The routes are public; these modules are not."""
