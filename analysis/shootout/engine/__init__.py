"""Runs a system's rules: traced for exact results, compiled for simulation, plain for replays."""
