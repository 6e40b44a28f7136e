"""What the figures of several analyses share. Its modules load matplotlib."""

# For the caption of a figure that `cells.draw_cells` draws.
POINTS = (
    "Each mean is over everyone who has the cell; where n varies, it is at the foot of the panel "
    "or in the plotted numbers. Dots are participants (60 quantiles of them, if there are more), "
    "and arrowheads lie beyond the axis. Bars are 95% intervals. Those of a within factor are "
    "within participants (Cousineau-Morey), and so do not compare groups."
)
