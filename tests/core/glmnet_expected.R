# Records glmnet's ridge fits for test_ridge.py:  Rscript glmnet_expected.R > glmnet_expected.csv
suppressMessages(library(glmnet))
i <- 1:40
x <- cbind(sin(i), 10 * cos(2 * i) + 3, i / 7)
y <- 5 + 4 * sin(i) - i / 3 + 2 * cos(5 * i)
fit <- glmnet(x, y, alpha = 0, standardize = TRUE, lambda = c(100, 3, 0.5, 0.01), thresh = 1e-24)

cat(sprintf("# R %s, glmnet %s: lambda, intercept, weights\n", getRversion(), packageVersion("glmnet")))
table <- cbind(fit$lambda, t(as.matrix(coef(fit))))
writeLines(apply(table, 1, function(row) paste(sprintf("%.15g", row), collapse = ",")))
