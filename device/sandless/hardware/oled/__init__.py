"""The OLED: its thread, its controller and its bus."""
