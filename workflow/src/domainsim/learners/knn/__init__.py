"""IGTree and IB1 on symbolic features, with the answers of TiMBL 6.5."""
