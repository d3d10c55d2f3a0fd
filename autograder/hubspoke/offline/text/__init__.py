"""English, as far as the offline model needs it: words, phrases and their meanings."""
