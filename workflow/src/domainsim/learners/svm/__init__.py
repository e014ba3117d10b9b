"""A tagger with the features of SVMTool 1.3's default model, M0 (3.4.1). Read it in this order:

tagger     what the known-word and the unknown-word model learn from
features   the templates, and each token's features as 64-bit keys (`spelling` has those of unknown words)
training   one SVM per tag, each found by `solver`
models     the weights laid out for scoring, found by key through `index`
decoding   tagging a text
"""
