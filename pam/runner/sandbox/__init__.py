"""What confines a program: the kernel's layers, the warden that applies them, and the scratch folder."""
