# Times glmnet for speed.py. Its arguments are a folder holding data.csv (fold, y, inputs) and lambda.csv, and the job.
# Each line of standard input asks for one run, and is answered by its clock and processor seconds and its result.
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
data <- as.matrix(read.csv(file.path(arguments[1], "data.csv"), header = FALSE))
lambda <- scan(file.path(arguments[1], "lambda.csv"), quiet = TRUE)
x <- data[, -(1:2)]
y <- data[, 2]
ridge <- arguments[2] == "ridge"
run <- if (ridge) {
  function() cv.glmnet(x, y, alpha = 0, lambda = lambda, foldid = data[, 1])
} else {
  function() glmnet(x, y, lambda = lambda)
}
repeats <- if (ridge) 1 else 10 # R's timer counts whole milliseconds
for (i in 1:2) run() # R compiles a function on its first calls

cat(sprintf("R %s, glmnet %s\n", getRversion(), packageVersion("glmnet")))
requests <- file("stdin", "r")
while (length(readLines(requests, 1))) {
  time <- system.time(for (i in 1:repeats) fit <- run(), gcFirst = FALSE) / repeats
  result <- if (ridge) fit$cvm else as.matrix(fit$beta)
  cat(time[["elapsed"]], time[["user.self"]] + time[["sys.self"]], sprintf("%.17g", result), "\n")
  flush(stdout())
}
