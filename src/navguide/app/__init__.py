"""Operations that join features, or that several front ends share."""
