library(testthat)
library(msfreq)

test_check("msfreq")
