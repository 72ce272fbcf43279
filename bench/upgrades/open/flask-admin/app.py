"""A small shop's back office, the same on both releases. Usage: app.py HOST PORT"""

import sys
from pathlib import Path

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

database = Path("shop.sqlite3").resolve()
database.unlink(missing_ok=True)

app = Flask(__name__)
app.config.update(SECRET_KEY="benchmark", SQLALCHEMY_DATABASE_URI=f"sqlite:///{database}", SQLALCHEMY_TRACK_MODIFICATIONS=False)
db = SQLAlchemy(app)


class Customer(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    first_name = db.Column(db.String(40), nullable=False)
    last_name = db.Column(db.String(40), nullable=False)
    email = db.Column(db.String(80))
    phone = db.Column(db.String(20))
    city = db.Column(db.String(40))
    newsletter = db.Column(db.Boolean)
    notes = db.Column(db.Text)


class Product(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    title = db.Column(db.String(80), nullable=False)
    sku = db.Column(db.String(20))
    stock = db.Column(db.Integer)
    discontinued = db.Column(db.Boolean)


class Supplier(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    company = db.Column(db.String(80))


class CustomerView(ModelView):
    column_list = ["first_name", "last_name", "email", "city"]
    column_searchable_list = ["last_name", "email"]
    column_filters = ["last_name", "city"]
    can_export = can_view_details = can_set_page_size = True
    page_size = 5


class ProductView(ModelView):
    create_modal = True


admin = Admin(app, name="Shop")
admin.add_view(CustomerView(Customer, db.session))
admin.add_view(ProductView(Product, db.session, category="Catalogue"))
admin.add_view(ModelView(Supplier, db.session, category="Catalogue"))

with app.app_context():
    db.create_all()
    for first in ["Ada", "Bruno", "Chen", "Dara"]:
        for last, city in [("Okafor", "Lagos"), ("Lind", "Malmo"), ("Reyes", "Lima")]:
            db.session.add(Customer(first_name=first, last_name=last, city=city, email=f"{first}.{last}@shop.test"))
    for stock, title in enumerate(["Desk lamp", "Notebook", "Kettle"]):
        db.session.add(Product(title=title, sku=title[:3].upper(), stock=stock))
    db.session.commit()

app.run(host=sys.argv[1], port=int(sys.argv[2]), threaded=False)
