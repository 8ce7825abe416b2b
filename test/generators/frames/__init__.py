"""Functions whose usual path needs no frame, run one instruction at a time under the unwinder."""
