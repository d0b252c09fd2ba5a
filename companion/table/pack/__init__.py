"""The pack for a friend: a booklet, sheets and the rules as a file."""
