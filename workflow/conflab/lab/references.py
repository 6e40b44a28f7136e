"""References that the methods of several analyses cite."""

HOLM = {
    "Holm, 1979": "Holm, S. (1979). A simple sequentially rejective multiple test procedure. "
    "Scandinavian Journal of Statistics, 6(2), 65–70."
}
BALAKRISHNAN = {
    "Balakrishnan & Ratcliff, 1996": "Balakrishnan, J. D., & Ratcliff, R. (1996). Testing models "
    "of decision making using confidence ratings in classification. Journal of Experimental "
    "Psychology: Human Perception and Performance, 22(3), 615–633."
}
SATTERTHWAITE = {
    "Satterthwaite, 1946": "Satterthwaite, F. E. (1946). An approximate distribution of "
    "estimates of variance components. Biometrics Bulletin, 2(6), 110–114."
}
