/** Breaks the agent on purpose: the SDK does all that it usually does, but its `clear` never reaches Twilio. */
export function dropClears(socket) {
  const send = socket.send.bind(socket);
  socket.send = (message) => {
    if (JSON.parse(message).event !== 'clear') send(message);
  };
}
