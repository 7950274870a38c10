"""The default detector: boxes of novel word pairs seed events, and centroids gather their snippets."""
