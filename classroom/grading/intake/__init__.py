"""From a download to submissions: whose each file is, and which lesson."""
