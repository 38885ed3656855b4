"""What operators use: reading sagas, answering for them, and keeping the journal."""
