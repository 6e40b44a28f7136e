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
