"""`python -m upcard.web.schema` prints the API's schema, which the page is type-checked against."""

import json

from upcard.web.app import create_app
from upcard.web.share import guest_app, host_routes

if __name__ == "__main__":
    app = create_app(sharing=host_routes.router)
    app.include_router(guest_app.router, prefix="/api")
    print(json.dumps(app.openapi()))
