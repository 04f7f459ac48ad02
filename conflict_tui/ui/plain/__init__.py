"""The games as numbered prompts and sentences, for screen readers and pipes. No Textual here."""
