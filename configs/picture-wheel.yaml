# A wheel for children who cannot read yet. Its colour face is printed, so it can be changed.
#
#   fab wheel configs/picture-wheel.yaml
#   fab wheel configs/picture-wheel.yaml --face engraved --lettering scored

title: What shall we draw?
face: paper
pegs: {count: 24}           # later faces of 2, 3, 4, 6, 8, 12 or 24 sectors fill these exactly
logo: pictures/star.svg     # on the hub cap

sectors:                    # a picture is an SVG, PNG, JPEG or WebP; emoji need no file
  - {label: Apple, picture: pictures/apple.svg, colour: "#fff0a8"}
  - {label: Fish, picture: pictures/fish.svg, colour: "#8fd3f4"}
  - {label: Flower, picture: pictures/flower.png, colour: "#e2f5c4"}
  - {label: Cat, picture: pictures/cat.svg, colour: "#d9c8f5"}
  - {label: 🦋, colour: "#ffd9b0"}
  - {label: Boat, picture: pictures/boat.svg, colour: "#b5ecdf"}
  - {picture: pictures/sun.svg, colour: "#7cb8f0"}      # no words
  - {label: "You\nchoose!", colour: "#ffc4d6"}          # \n breaks the line
