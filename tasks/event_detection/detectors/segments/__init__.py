"""SEDTWik (Morabia et al., 2019): bursty Wikipedia phrases and hashtags, clustered by the company they keep."""
