"""The detectors. Each fulfils `contract.Detector`, so everything after them is written once."""
