import { render } from "preact";
import { App } from "./App";
import { loadPieces } from "./game/Piece";
import "./styles/base.css";
import "./styles/lobby.css";
import "./styles/board.css";
import "./styles/game.css";
import "./styles/panel.css";
import "./styles/review.css";

loadPieces();
render(<App />, document.body.appendChild(document.createElement("div")));
