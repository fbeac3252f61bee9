# Python 2 syntax is a compile error, not a runtime error.
print "Case 1: No answer"
