/** Words that say that an item came, whatever its kind. */

export const ARRIVING =
  "arrive~|arrival|appear~|land~|receive~|get~|happen~|occur~|add~|find~|see~|hit~|reach~|enter~|deliver~|incoming|new|fresh|future, come~ [in|through], get~ in touch, show~|pop~|turn~ up, there $be, in real time, $someone";
export const OPENING =
  "when|whenever|if|once|upon|case|provided|wherever, ^ should|where, upon|on receipt of, in the event, after ?(someone|something|i|we|$a), any|every|each time, as soon as, the moment";
