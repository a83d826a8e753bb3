"""Ends an endless loop in any cell, without threads or signals, and says what keeps it going.

`marks.py` puts calls into the cell's loops, `watch.py` answers them, and `causes.py` words the message.
"""
