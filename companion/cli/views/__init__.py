"""What is drawn, as text and as JSON. A view changes nothing and asks nothing."""
