"""What an article is about in the broadest terms: politics, business, sport and so on."""
