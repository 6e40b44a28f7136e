"""The stages by which `lab.reader` turns a lab's files into trials, one to a module."""
