"""Japanese: segmentation, candidates and the taxonomy of Kondo et al. (2025)."""
