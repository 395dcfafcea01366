WORDS = """
anchor autumn balloon basket bicycle blanket bridge bucket butterfly candle
canyon castle chimney circus cloud compass cottage crystal curtain desert
dolphin dragon drum eagle echo elephant envelope feather fjord forest fox
galaxy garden giraffe glacier guitar hammer harbour helicopter honey ink
island jacket jazz jigsaw jungle kettle kingdom kite ladder lantern lemon
library lighthouse magnet marble meadow microscope mountain myth napkin
neighbourly nest ocean orchestra owl ox paper pencil penguin pepper
photographer pillow planet pumpkin puzzle quartz quilt rabbit rainbow rhythm
river saddle sky snowflake spoon strawberry submarine telescope thunderstorm
tiger tunnel umbrella valley violin wagon window wizard yacht zebra
""".split()
