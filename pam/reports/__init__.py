"""One small renderer for each format. Each works from results alone, and keeps what students wrote as text."""
