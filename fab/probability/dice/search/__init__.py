"""The search for nontransitive sets of dice whose weakest link is as strong as it can be."""
