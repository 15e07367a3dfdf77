# Times cv.glmnet for speed.py. Its argument is a folder holding data.csv (fold, y, inputs) and lambda.csv.
# Each line of standard input asks for one run, and is answered by the CPU seconds and the mean errors.
suppressMessages(library(glmnet))
folder <- commandArgs(trailingOnly = TRUE)[1]
data <- as.matrix(read.csv(file.path(folder, "data.csv"), header = FALSE))
lambda <- scan(file.path(folder, "lambda.csv"), quiet = TRUE)
x <- data[, -(1:2)]

cat(sprintf("R %s, glmnet %s\n", getRversion(), packageVersion("glmnet")))
requests <- file("stdin", "r")
while (length(readLines(requests, 1))) {
  time <- system.time(fit <- cv.glmnet(x, data[, 2], alpha = 0, lambda = lambda, foldid = data[, 1]), gcFirst = FALSE)
  cat(time[["user.self"]] + time[["sys.self"]], sprintf("%.17g", rev(fit$cvm)), "\n")
  flush(stdout())
}
