# Typst lets a large picture run off the page, so this shrinks it to fit. See docs/publishing.md.
include-in-header:
  text: |
    #show image: picture => layout(room => {
      let size = measure(picture)
      let factor = calc.min(0.75, room.width / size.width, 21cm / size.height)
      scale(factor * 100%, reflow: true, picture)
    })
