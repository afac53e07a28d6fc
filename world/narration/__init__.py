"""Events and views, told as lines. Nothing here knows who is connected."""
