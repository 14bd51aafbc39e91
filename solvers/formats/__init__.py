"""From the bytes of a file to its text, its labelled values or its pages. Knows formats, not layouts."""
