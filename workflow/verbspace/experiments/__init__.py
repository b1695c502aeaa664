"""Questions that take more than one model or setting: the papers' tables and claims, sweeps, and tuning."""
