#!/bin/sh
# properties = {properties}
# A job reports its end by writing a file, so this shell must outlive the scheduler's warning signals.
trap : TERM INT XCPU USR1 USR2
{exec_job}
